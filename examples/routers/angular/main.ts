// Templates are compiled in the browser, so that Vite alone builds this app.
import '@angular/compiler'
import { Component, inject, provideBrowserGlobalErrorListeners } from '@angular/core'
import { bootstrapApplication } from '@angular/platform-browser'
import {
  provideRouter,
  type Route,
  Router,
  RouterOutlet,
  withHashLocation,
  withInMemoryScrolling,
} from '@angular/router'
import { provideHashParams } from 'hpurl/angular'
import { loadBirds, order, view } from '../shared/view.js'
import { Search } from './search.js'

const { mode, base } = document.documentElement.dataset
const isHashMode = mode === 'hash'
// Under the hash strategy Angular resolves `#/` against `<base>`, which drops the address's search.
if (isHashMode && !base) document.querySelector('base')?.remove()

const page = (path: string, name: string, away: string): Route => ({
  path,
  pathMatch: 'full',
  component: Search,
  data: { name, away },
  resolve: { loadedAt: loadBirds },
  runGuardsAndResolvers: () => inject(Router).currentNavigation()?.extras.info === 'refresh',
  canDeactivate: [(search: Search) => search.mayLeave()],
})

const routes = [
  page('', 'Home', isHashMode ? '/about?q=hawk' : '/about#?q=hawk'),
  page('about', 'About', '/'),
]
const scrolling = withInMemoryScrolling({ scrollPositionRestoration: 'enabled', anchorScrolling: 'enabled' })

@Component({ selector: 'app-root', imports: [RouterOutlet], template: '<router-outlet />' })
class Root {}

bootstrapApplication(Root, {
  providers: [
    provideBrowserGlobalErrorListeners(),
    provideRouter(routes, scrolling, ...(isHashMode ? [withHashLocation()] : [])),
    provideHashParams({ adopt: [view, order] }),
  ],
})
