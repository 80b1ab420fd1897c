import { hydrate, render } from 'solid-js/web'
import { App } from './App.jsx'

const root = document.getElementById('app')
const start = root.hasChildNodes() ? hydrate : render
start(() => <App isHashMode={document.documentElement.dataset.mode === 'hash'} />, root)
