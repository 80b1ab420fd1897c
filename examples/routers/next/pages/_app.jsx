import { HashParamsProvider } from 'hpurl/next/pages'
import Head from 'next/head'

export default function App({ Component, pageProps }) {
  return (
    <HashParamsProvider>
      <Head>
        <link rel="icon" href="data:," />
      </Head>
      <Component {...pageProps} />
    </HashParamsProvider>
  )
}
