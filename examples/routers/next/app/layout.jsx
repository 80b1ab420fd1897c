import { HashParamsProvider } from 'hpurl/next'

export const metadata = { title: 'hpurl under Next', icons: 'data:,' }

export default function RootLayout({ children }) {
  return (
    <html lang="en">
      <body>
        <HashParamsProvider>{children}</HashParamsProvider>
      </body>
    </html>
  )
}
