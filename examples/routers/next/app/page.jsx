import { revalidatePath } from 'next/cache'
import { connection } from 'next/server'
import { AppSearch } from './AppSearch.jsx'

async function save() {
  'use server'
  revalidatePath('/')
}

export default async function Home() {
  await connection()
  return <AppSearch name="Home" away="/about#?q=hawk" loadedAt={Date.now()} save={save} />
}
