import { flag } from '../usage.js'

export const EXPIRES = flag('--expires <duration>', 'such as 90s, 15m, 12h, 7d or 2w')
