// Runs once before any test that needs a browser, since two package installs cannot run at once.
import { findBrowser } from '../../scripts/browsers.js'

export async function setup() {
  for (const name of ['chromium', 'firefox', 'webkit']) await findBrowser(name)
}
