import { Component, computed, DestroyRef, effect, inject, signal } from '@angular/core'
import { toSignal } from '@angular/core/rxjs-interop'
import { FormsModule } from '@angular/forms'
import { ActivatedRoute, Router, RouterLink } from '@angular/router'
import { injectHashParam, injectHashParams } from 'hpurl/angular'
import { string } from 'hpurl/schema'
import { followAnchors, take } from 'hpurl/store'
import { order, otherTab, saveBird, search, sortBy, view } from '../shared/view.js'
import '../shared/style.css'

@Component({
  selector: 'app-search',
  imports: [FormsModule, RouterLink],
  template: `
    <main aria-busy="false">
      <header>
        <h1>{{ data().name }}</h1>
        <input id="q" aria-label="Search" [(ngModel)]="q" />
        <button id="next" type="button" (click)="next()">Next page</button>
        <button id="clear" type="button" (click)="params.set(null)">Clear</button>
        <button id="restart" type="button" (click)="params.set(null, { history: 'push' })">Clear, as a step</button>
        <a id="last" [routerLink]="params.link({ page: 9 })">Last page</a>
        <a id="anchor" [routerLink]="[]" fragment="notes">Notes</a>
        <a id="away" [routerLink]="away()">Elsewhere</a>
        <button id="leave" type="button" (click)="leave()">Start over elsewhere</button>
        <button id="go" type="button" (click)="router.navigateByUrl(away())">Elsewhere, from code</button>
        <button id="later" type="button" (click)="q.set(q() + '+', { debounce: 200 })">
          Widen the search, after a pause
        </button>
        <a id="bare" [routerLink]="[]">Start over</a>
        <button id="reset" type="button" (click)="router.navigate([], { replaceUrl: true })">
          Start over, from code
        </button>
        <button id="tab" type="button" (click)="toggleTab()">Tab {{ query().tab ?? 1 }}</button>
        <a id="tabs" [routerLink]="[]" [queryParams]="{ tab: +(query().tab ?? 1) + 1 }">Next tab</a>
        <label><input id="ask" type="checkbox" [(ngModel)]="asks" />Ask before leaving</label>
        @if (answer(); as answer) {
          <button id="proceed" type="button" (click)="answer(true)">Leave</button>
        }
        <form (ngSubmit)="save($event)">
          <button id="post" type="submit">Save</button>
          <button id="redirect" type="submit">Save and return</button>
          <output id="result">{{ error() }}</output>
        </form>
        <label><input id="lock" type="checkbox" [(ngModel)]="locked" />Stay on this page</label>
        <button id="refresh" type="button" (click)="refresh()">Refresh (loaded at {{ data().loadedAt }})</button>
        <output id="state">{{ state() }}</output>
        <output id="token">{{ token }}</output>
      </header>
      <section>Birds</section>
      <section id="notes">Notes</section>
    </main>
  `,
})
export class Search {
  router = inject(Router)
  data = toSignal(inject(ActivatedRoute).data, { requireSync: true })
  away = computed(() => this.router.parseUrl(this.data().away))
  query = toSignal(inject(ActivatedRoute).queryParams, { requireSync: true })
  locked = signal(false)
  asks = signal(false)
  answer = signal<((mayLeave: boolean) => void) | undefined>(undefined)
  error = signal('')

  params = injectHashParams(view)
  q = injectHashParam('q', string({ default: '' }))
  order = injectHashParams(order)
  state = computed(() => JSON.stringify(this.params()))
  token = take('token') ?? ''

  constructor() {
    const { name } = this.data()
    effect(() => search(name, this.q()))
    effect(() => sortBy(this.order().sort))
    inject(DestroyRef).onDestroy(followAnchors())
  }

  next() {
    this.params.update(({ page }) => ({ page: page + 1 }), { history: 'push' })
  }

  leave() {
    this.q.set(null)
    this.router.navigateByUrl(this.away())
  }

  mayLeave() {
    return this.asks() ? new Promise<boolean>((answer) => this.answer.set(answer)) : !this.locked()
  }

  toggleTab() {
    this.router.navigate([], {
      queryParams: { tab: otherTab(this.query().tab) },
      queryParamsHandling: 'merge',
    })
  }

  async save({ submitter }: SubmitEvent) {
    const { error } = await saveBird()
    if (submitter?.id === 'post') this.error.set(error)
    else this.router.navigateByUrl('/', { onSameUrlNavigation: 'reload', info: 'refresh' })
  }

  refresh() {
    this.router.navigateByUrl(this.router.url, {
      onSameUrlNavigation: 'reload',
      replaceUrl: true,
      info: 'refresh',
    })
  }
}
