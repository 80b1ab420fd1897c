import { CONFIG_FILE, readConfig, type Settings } from '../../check/config.js'
import { type MoveOptions, move } from '../../check/edits/move/move.js'
import { moveText } from '../../check/reports/move.js'
import { FAILED, Failure } from '../failure.js'
import { print, safeJson, safeLine, write } from '../io/terminal.js'
import { flag, operand, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'move a file, a folder or a heading, and rewrite every link to it',
  takes: [
    operand('<old>', 'a file, a folder, or file#heading; it may have been moved already'),
    operand('<new>', "where it goes, or file#heading with the heading's new words or id"),
    flag('--dry-run', 'change nothing, and print a diff that git apply takes'),
    flag('--root <dir>', 'where "/" leads; by default the repository'),
    flag('--site <url>', "the root's address, to rewrite absolute links to it"),
    flag('--flavor <name>', 'the generator, where its configuration does not show it'),
    flag('--baseline <file>', 'a file of old faults, to keep in step'),
    flag('--format <name>', 'text or json'),
    flag('--config <file>', `the settings of hpurl check; by default ${CONFIG_FILE}`),
  ],
  examples: [
    'hpurl move docs/setup.md docs/guides/install.md',
    'hpurl move docs/api docs/reference --dry-run',
    "hpurl move 'README.md#setup' 'README.md#Getting started'",
  ],
}

export async function run(
  old: string,
  now: string,
  { config, format = 'text', ...flags }: Settings & { config?: string },
): Promise<void> {
  if (format !== 'text' && format !== 'json')
    throw new Failure(`There is no format "${format}"; there are text, json`)
  // What a check leaves out still holds links, so the patterns are not taken over.
  const { paths, root, site, flavor, routes, cleanUrls, baseline, jobs } = readConfig(config)
  const options = { paths, root, site, flavor, routes, cleanUrls, baseline, jobs, ...flags }
  const report = await move(old, now, options as MoveOptions)
  if (report.outcome === 'refused') process.exitCode = FAILED
  if (format === 'json') return print(safeJson(report))
  const text = `${moveText(report).map(safeLine).join('\n')}\n`
  if (!flags.dryRun) return write(text)
  await write(report.diff ?? '')
  process.stderr.write(text)
}
