import type { PageLink } from '../graph/link.js'
import { stepsOfPage } from '../publishers/inferred/routes.js'
import { lettersOf } from '../words.js'
import type { Entry } from '../workspace/entry.js'
import { onceForEach } from '../workspace/facts.js'
import { stepsOf } from '../workspace/lookup.js'
import { filesUnder } from '../workspace/namesakes.js'

/** The name by which a page or a file would be found from anywhere. */
const bareNameOf = (path: string): string =>
  lettersOf((stepsOfPage(path).at(-1) ?? '').replace(/(?<=.)\..*/, ''))

const targetNameOf = ({ path }: PageLink): string => bareNameOf(stepsOf(path).names.join('/'))

const bareNamesUnder = onceForEach(
  (root: Entry) =>
    new Set(filesUnder(root).flatMap(({ name, parent }) => [name, parent?.name ?? ''].map(bareNameOf))),
)

/** Whether anything in the repository has the name that a link ends with. */
export const hasNamesake = (link: PageLink): boolean =>
  bareNamesUnder(link.source.file.root).has(targetNameOf(link))
