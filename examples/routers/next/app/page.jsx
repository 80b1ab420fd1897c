import { revalidatePath } from 'next/cache'
import { redirect } from 'next/navigation'
import { AppSearch } from './AppSearch.jsx'

async function save() {
  'use server'
  revalidatePath('/')
}

async function submit(_, form) {
  'use server'
  revalidatePath('/')
  if (form.has('redirect')) redirect('/')
  return { error: `Taken, at ${Date.now()}` }
}

export default async function Home({ searchParams }) {
  const { tab } = await searchParams
  return (
    <AppSearch
      name="Home"
      away="/about#?q=hawk"
      loadedAt={Date.now()}
      here="/"
      tab={tab}
      save={save}
      submit={submit}
    />
  )
}
