import * as core from 'hpurl'
import * as frames from 'hpurl/frames'
import * as page from 'hpurl/page'
import * as schema from 'hpurl/schema'
import * as sign from 'hpurl/sign'
import * as store from 'hpurl/store'
import { runVectors } from '../../support/run-vectors.js'
import { view } from './view.js'

window.hpurl = { ...core, ...frames, ...page, ...schema, ...sign, ...store, runVectors, view }
window.pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
