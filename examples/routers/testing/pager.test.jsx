import { act, fireEvent, render, screen, waitFor } from '@testing-library/react'
import { HashParamsProvider, useHashParam } from 'hpurl/react'
import { integer } from 'hpurl/schema'
import { memoryAdapter } from 'hpurl/store'

function Pager() {
  const [page, setPage] = useHashParam('page', integer({ default: 1 }), { history: 'push' })
  return <button type="button" onClick={() => setPage(page + 1)}>{`Page ${page}`}</button>
}

test('a click turns the page, and Back undoes it', async () => {
  const adapter = memoryAdapter('/birds#?page=2')
  render(
    <HashParamsProvider adapter={adapter}>
      <Pager />
    </HashParamsProvider>,
  )

  fireEvent.click(screen.getByText('Page 2'))
  await waitFor(() => expect(adapter.read()).toBe('/birds#?page=3'))

  act(() => adapter.back())
  expect(screen.getByRole('button').textContent).toBe('Page 2')
})

test("without a provider, the state is in jsdom's address", async () => {
  history.replaceState(null, '', '#?page=5')
  render(<Pager />)
  fireEvent.click(screen.getByText('Page 5'))
  await waitFor(() => expect(location.hash).toBe('#?page=6'))
})
