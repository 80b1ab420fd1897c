import { Provider } from './Provider.jsx'

export const metadata = { title: 'hpurl under Next', icons: 'data:,' }

export default function RootLayout({ children }) {
  return (
    <html lang="en">
      <body>
        <Provider>{children}</Provider>
      </body>
    </html>
  )
}
