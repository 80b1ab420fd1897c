// Test data is often broken on purpose, and its links mean nothing where it lies. Nor do those of vendored
// code, which is copied without most of its files.
import { syntaxOf } from '../formats/page.js'
import type { Entry } from './entry.js'

const SURELY_DATA = /^(test[-_]?(data|cases|fixtures)|__(\w*fixtures?|\w*snapshots?|mocks|tests?)__)$/i
/** A manual may have chapters with these names. */
const DATA = /^(_?fixtures?|snapshots|goldens?|vendor(ed)?|third[-_]?party)$/i
const TESTS = /^(tests?|e2e|__e2e__)$/i
/** Other names that show tests, as in `unittests` or `App.Tests`. Their Markdown is usually prose. */
const SOME_TESTS =
  /^(unit|integration)?-?test(s|suites?|ing|[-_].*|schema|files)$|^unittest|^bench(marks?)?$|[._-]tests?$/i
const IN_CAMEL_CASE = /[a-z]Tests$/
/** A library that was copied in keeps its version in its name, or lies in its package manager's folder. */
const LIBRARY = /^[a-z][\w.-]*[-@]v?\d+\.\d+\.\d+$/i
const LIBRARIES = /^(plugins|libs?|js|scripts|assets|deps|externals?)$/i
const INSTALLED =
  /^(Pods|Carthage|Godeps|_vendor|site-packages|jspm_packages|bower_components|3rd[-_]?party|\.yarn)$/
const MANUAL = /^(docs?|documentation|content|_?pages|versioned_docs|guides?|manual|book|blog|_?posts|wiki)$/i
const ABOUT_TESTS = /^(readme|contributing)\b/i
/** A README this far below a folder of tests still describes the tests. */
const DEPTH_OF_READMES = 2

/** The folder that makes a file test data, if one lies between it and the folder that was named. */
export function testFolderOf(file: Entry, named: Entry): Entry | undefined {
  const { ancestors } = file
  const below = ancestors.slice(0, Math.max(ancestors.indexOf(named), 0))
  return below.findLast((folder, depth) => {
    const { name } = folder
    if (SURELY_DATA.test(name) || INSTALLED.test(name)) return true
    if (LIBRARY.test(name) && LIBRARIES.test(folder.parent?.name ?? '')) return true
    const isAboutTests = depth < DEPTH_OF_READMES && ABOUT_TESTS.test(file.name)
    const isTests = TESTS.test(name)
      ? !isAboutTests
      : (SOME_TESTS.test(name) || IN_CAMEL_CASE.test(name)) && syntaxOf(file.name) !== 'markdown'
    if (!DATA.test(name) && !isTests) return false
    const isInBuiltSite = (above: Entry) =>
      above.children.has('index.html') && !above.children.has('package.json')
    return !folder.ancestors.some((above) => MANUAL.test(above.name) || isInBuiltSite(above))
  })
}
