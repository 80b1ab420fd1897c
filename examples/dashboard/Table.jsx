import { split } from 'hpurl'
import { useHashParams } from 'hpurl/react'
import { useEffect, useState } from 'react'
import { Link } from 'react-router'
import { PAGE_SIZE, STATES, table } from './views.js'

/** Asks the server again when the values change, or `version` does. A slow earlier answer is dropped. */
function useRows(name, values, version) {
  const [answer, setAnswer] = useState({ rows: [] })
  useEffect(() => {
    const request = new AbortController()
    fetch(`/api/${name}?${split(table.write('', values)).query}`, request)
      .then((response) => response.json())
      .then(setAnswer, () => request.signal.aborted || setAnswer({ rows: [], failed: true }))
    return () => request.abort()
  }, [name, values, version])
  return answer
}

/** A date input's `valueAsDate` is in UTC, and a view's days are local. */
const dayIn = (input) => (input.value ? new Date(`${input.value}T00:00`) : null)
const textOf = (day) => day.toLocaleDateString('sv')

export function Table({ name, view, version }) {
  const [{ q, states, since, page }, set, { settled, issues, link }] = useHashParams(view)
  const { rows, total, failed } = useRows(name, settled, version)
  // Whatever changes the filter goes to page 1 in the same write.
  const filter = (changes, options) => set({ ...changes, page: null }, options)
  const toggle = (state) => STATES.filter((each) => states.includes(each) !== (each === state))

  return (
    <article id={name}>
      <h2>{name}</h2>
      <fieldset>
        <label>
          Search{' '}
          <input
            type="search"
            value={q}
            onChange={({ target }) => filter({ q: target.value }, { debounce: 300 })}
          />
        </label>
        {STATES.map((state) => (
          <label key={state}>
            <input
              type="checkbox"
              value={state}
              checked={states.includes(state)}
              onChange={() => filter({ states: toggle(state) }, { history: 'push' })}
            />{' '}
            {state}
          </label>
        ))}
        <label>
          Since{' '}
          <input
            type="date"
            value={textOf(since)}
            onChange={({ target }) => filter({ since: dayIn(target) })}
          />
        </label>
        <Link className="clear" to={link(null)}>
          Clear
        </Link>
      </fieldset>
      {issues.map(({ name: field, raw, reason }) => (
        <p key={field + raw} role="alert">{`The link's "${raw}" was left out: ${reason}.`}</p>
      ))}
      <table>
        <thead>
          <tr>
            <th>Name</th>
            <th>State</th>
            <th>Date</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              <td>{row.name}</td>
              <td>{row.state}</td>
              <td>{row.day}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <nav aria-label={`Pages of ${name}`}>
        {page > 1 && (
          <Link rel="prev" to={link({ page: page - 1 })}>
            Previous
          </Link>
        )}
        <output>
          {failed ? 'The server did not answer.' : total !== undefined && `Page ${page}, ${total} found`}
        </output>
        {page * PAGE_SIZE < total && (
          <Link rel="next" to={link({ page: page + 1 })}>
            Next
          </Link>
        )}
      </nav>
    </article>
  )
}
