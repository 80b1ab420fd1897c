import { HashParamsProvider } from 'hpurl/next/pages'
import Head from 'next/head'
import { order } from '../../shared/view.js'

export default function App({ Component, pageProps }) {
  return (
    <HashParamsProvider adopt={[order]}>
      <Head>
        <link rel="icon" href="data:," />
      </Head>
      <Component {...pageProps} />
    </HashParamsProvider>
  )
}
