import { createRoot, hydrateRoot } from 'react-dom/client'
import { mount } from 'svelte'
import Adopting from './Adopting.svelte'
import { reactApps, vueApp } from './adopting-apps.js'

console.error = (...args) => reportError(new Error(args.join(' ')))
console.warn = console.error
const main = document.querySelector('main')
const { app } = main.dataset
if (app === 'vue') vueApp.mount(main)
else if (app === 'svelte') mount(Adopting, { target: main })
else if (app === 'client') createRoot(main).render(reactApps.parent)
else hydrateRoot(main, reactApps[app])
