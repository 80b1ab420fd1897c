import { percentDecode } from '../../../core/decode.js'
import { once } from '../../../documents/once.js'
import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { factOf } from '../../workspace/facts.js'
import { readSettings } from '../../workspace/read.js'
import { footnoteAsRemarks } from '../headings.js'
import type { IdRules } from '../publisher.js'
import { type MarkdownReading, scan } from '../reading.js'
import type { Scanned } from '../scanned.js'
import { componentsIn } from '../site/components.js'
import { idRulesOf } from '../site/page-ids.js'
import { byOwnSyntax } from '../site/plugins.js'
import type { Addition } from '../site/site.js'
import { couldBeSpelled } from '../site/vocabulary.js'
import { couldBeMade, ruleOf, shownBy } from './id-rules.js'
import { includesAmong } from './includes.js'
import { companionsAmong } from './parts.js'
import { byLayout, explicitIds, reading } from './reading.js'
import type { SiteFolder } from './signs.js'
import type { Study } from './study.js'

export const NOT_KNOWN = 'The generator of the site is not known'
const IN_A_LAYOUT = 'A layout may write the section'
const REDIRECTED = "The site's configuration has the fragment for a key, and may redirect it"
const FRAME = /^(app|root|main|content|main-content|header|footer|comments)$/
/** More pages show no more of a rule. */
const MOST_PAGES_STUDIED = 1000
/** Every rule gives such a heading the same id. */
const PLAIN_WORDS = /^[a-z][a-z\d]*( [a-z\d]+)*$/i
const AS_ON_GITHUB = /^user-content-/
const FETCHES = /raw\.githubusercontent\.com\S*\.mdx?\b|\bawait fetch\(/

/** What CommonMark takes for code may be raw HTML to the generator, as `~~~` is to Franklin. */
const idsWrittenIn = factOf(
  (text) =>
    new Set(
      text
        .match(/^~~~\r?\n[^~]*/gm)
        ?.join('')
        .match(/(?<=\sid=")[^"]+/g),
    ),
)

const redirectedIdsIn = factOf((text) => new Set(text.match(/(?<=["']#)[\w.-]+(?=["']:)/g)))

const idFor = (fragment: string): string => footnoteAsRemarks(fragment).toLowerCase()

function scanned(file: Entry): Scanned {
  try {
    return scan(readSettings(file), file.name, reading)
  } catch {
    // A file past the limits is reported where it is checked, and tells nothing here.
    return scan('', file.name, reading)
  }
}

/** Whether the text of a page may come from outside the repository. */
const isFetched = (page: Scanned): boolean =>
  page.isStub ? page.text.includes('://') : FETCHES.test(page.prose)

export interface PageIds extends IdRules {
  has(id: string): boolean
}

/** How the pages of a site whose generator is not known answer to fragments. */
export interface SiteIds {
  /** `isOfProgram` tells whether a layout or a program of its own is likely to write the page. */
  of(file: Entry, isOfProgram: () => boolean): PageIds
  /** Whether the links show ids that GitHub does not give. */
  hasOwnRule(): boolean
  /** With the site's own rule, which an edit has to follow. */
  reading: MarkdownReading
}

export function idsAmong({ folder, sign = '' }: SiteFolder, study: Study): SiteIds {
  const includes = includesAmong(study.files)
  const companions = companionsAmong(study.files)
  const components = componentsIn(folder)
  const shown = once(() => {
    const fragments = new Set(study.fragments().map((fragment) => idFor(percentDecode(fragment))))
    const step = Math.ceil(study.pages.length / MOST_PAGES_STUDIED)
    const pages = study.pages.filter((_, at) => at % step === 0).map((file) => scanned(file).outline.headings)
    return {
      ...shownBy(fragments, pages),
      hasExplicitIds: pages.some((headings) => explicitIds(headings).some((id) => fragments.has(idFor(id)))),
    }
  })
  const ownRule = () => ruleOf(sign) ?? shown().rule

  const headingIds: MarkdownReading['headingIds'] = (headings) => {
    const own = ownRule()?.(headings) ?? []
    return reading
      .headingIds(headings)
      .map((usual, at) =>
        usual.isExplicit || usual.id === '' ? usual : { ...usual, id: own[at] ?? usual.id },
      )
  }

  function of(file: Entry, isOfProgram: () => boolean): PageIds {
    const parts: Scanned[] = []
    const additionsTo = (page: Scanned, part: Entry): Addition[] => {
      parts.push(page)
      const taken = [...components(page, part), ...includes(page, part)]
      const hasParts = taken.some((addition) => 'markdown' in addition)
      return [
        { ids: ownRule()?.(page.outline.headings) ?? [] },
        byOwnSyntax(page, NOT_KNOWN),
        ...(part === file
          ? [byLayout(page, isOfProgram() || (page.isStub && !hasParts), IN_A_LAYOUT), ...companions(file)]
          : []),
        ...taken,
      ]
    }
    const rules = idRulesOf(file, { additionsTo, idFor }, reading)
    const ids = once(() => new Set(Array.from(rules.more?.() ?? [], idFor)))
    const has = (id: string): boolean => ids().has(idFor(id))
    const byHeadings = once(() => parts.map((page) => couldBeMade(page, sign)))
    const couldBe = (id: string): boolean => byHeadings().some((makes) => makes(id))
    /** A heading of an included file may get the name of the one that it comes to stand under. */
    const isUnderOwnHeading = (letters: string): boolean =>
      parts.length > 1 &&
      (parts[0] as Scanned).outline.headings
        .map(({ text }) => lettersOf(text))
        .some((above) => letters.startsWith(above) && couldBe(letters.slice(above.length)))
    return {
      ...rules,
      has,
      guessesId: (words) => !ownRule() && !PLAIN_WORDS.test(words.trim()),
      whyUnknown(id) {
        const reason = rules.whyUnknown?.(id)
        if (couldBe(id) || isUnderOwnHeading(lettersOf(id))) return NOT_KNOWN
        if (idsWrittenIn(file).has(id) || has(id.replace(AS_ON_GITHUB, ''))) return NOT_KNOWN
        if (sign && redirectedIdsIn(folder.at(sign) as Entry).has(id)) return REDIRECTED
        if (reason && (isOfProgram() || parts.some(isFetched) || couldBeSpelled(id, file))) return reason
        return FRAME.test(id) || study.mentions.isInLayout(id) ? IN_A_LAYOUT : undefined
      },
    }
  }

  return {
    of,
    hasOwnRule: () => shown().hasExplicitIds || shown().fitsOther,
    reading: { ...reading, headingIds },
  }
}
