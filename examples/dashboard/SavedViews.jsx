import { entries, update } from 'hpurl'
import { useHashParams } from 'hpurl/react'
import { useState } from 'react'
import { Link, useLocation } from 'react-router'
import { orders, users } from './views.js'

/** Both tables' parameters and nothing else. The same state always gives the same text. */
const pickBoth = (link) => update(orders.pick(link), entries(users.pick(link)))

export function SavedViews() {
  const [, , { href }] = useHashParams(orders)
  const [saved, setSaved] = useState(() => JSON.parse(localStorage.getItem('views') ?? '[]'))
  const { search } = useLocation()
  const current = pickBoth(href())

  function save(form) {
    const name = form.get('name')
    const next = [...saved.filter((view) => view.name !== name), { name, link: current }]
    localStorage.setItem('views', JSON.stringify(next))
    setSaved(next)
  }

  return (
    <form id="saved" action={save}>
      <label>
        Name of this view <input name="name" required />
      </label>
      <button type="submit">Save</button>
      {saved.map(({ name, link }) => (
        <Link key={name} to={search + (link || '#?')} aria-current={link === current ? 'true' : undefined}>
          {name}
        </Link>
      ))}
    </form>
  )
}
