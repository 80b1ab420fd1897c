import { HashParamsProvider } from 'hpurl/react-router'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { createBrowserRouter, Form, RouterProvider, useActionData } from 'react-router'
import { SavedViews } from './SavedViews.jsx'
import { Table } from './Table.jsx'
import { orders, users } from './views.js'

async function addOrder({ request }) {
  const body = (await request.formData()).get('name')
  return fetch('/api/orders', { method: 'POST', body })
    .then((response) => response.json())
    .catch(() => ({ error: 'The server did not answer.' }))
}

function Dashboard() {
  const outcome = useActionData()
  return (
    <HashParamsProvider adopt={[orders, users]}>
      <h1>Tea shop</h1>
      <SavedViews />
      <Table name="orders" view={orders} version={outcome?.id} />
      <Form id="add" method="post">
        <label>
          New order <input name="name" />
        </label>
        <button type="submit">Add</button>
        <output>{outcome?.error ?? (outcome && `Added order ${outcome.id}.`)}</output>
      </Form>
      <Table name="users" view={users} />
      <p>
        <a id="bookmark" href="/?search=tea&offset=5&state=active&state=held">
          Open last year's bookmark
        </a>
      </p>
    </HashParamsProvider>
  )
}

const router = createBrowserRouter([{ path: '/', Component: Dashboard, action: addOrder }])
createRoot(document.querySelector('main')).render(
  <StrictMode>
    <RouterProvider router={router} />
  </StrictMode>,
)
