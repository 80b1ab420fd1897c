// The recipes of docs/keeping-links.md, as they stand there, with the real programs.
import { spawnSync } from 'node:child_process'
import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { fromConda, fromNpm } from '../../../scripts/tools.js'
import { MAIN } from '../../support/command.js'
import { commit, enterRepository, GIT_ENV, git, read } from '../../support/repository.js'
import { enter, writeFiles } from '../../support/sites.js'

const PROJECT = resolve('.')
const MANUAL = readFileSync('docs/keeping-links.md', 'utf8')
const ACTION = parse(readFileSync('action.yml', 'utf8'))
const SITE = { '.gitignore': 'node_modules', 'a.md': '# Old', 'b.md': '[x](a.md#old) [y](ancient.md)' }

const recipe = (start) => MANUAL.split(/^```\w*\n/m).find((block) => block.startsWith(start))

function run(program, args, env) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    env: { ...process.env, ...GIT_ENV, ...env },
    encoding: 'utf8',
  })
  return { status, out: stdout + stderr }
}

/** As `npm install` would leave it in the working folder. */
function installHere() {
  mkdirSync('node_modules/.bin', { recursive: true })
  symlinkSync(PROJECT, 'node_modules/hpurl')
  writeFiles('.', { 'node_modules/.bin/hpurl': `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n` })
  chmodSync('node_modules/.bin/hpurl', 0o755)
}

/** A commit that breaks nothing passes, in spite of the old fault. One that rewords a heading does not. */
function expectGuarded(env) {
  const commitWith = (files) => {
    writeFiles('.', files)
    git('add', '--all')
    return run('git', ['commit', '--message=change'], env)
  }
  const sound = commitWith({ 'c.md': '[x](a.md#old)' })
  expect(sound.status, sound.out).toBe(0)
  const broken = commitWith({ 'a.md': '# New' })
  expect(broken).toEqual({ status: 1, out: expect.stringContaining('b.md:1:5  a.md#old') })
  expect(broken.out).not.toContain('ancient.md')
}

test('pre-commit installs the hook from this repository, and runs it', { timeout: 600_000 }, () => {
  const preCommit = fromConda('pre-commit=4.7')
  // The files as they are, committed or not.
  const names = git('ls-files', '--cached', '--others', '--exclude-standard', '-z')
    .split('\0')
    .filter(Boolean)
  const home = enter({})
  for (const name of names) cpSync(join(PROJECT, name), join('hooks', name))
  process.chdir('hooks')
  git('init', '--quiet')
  commit()
  const config = recipe('repos:')
    .replace('URL-OF-THIS-REPOSITORY', resolve('.'))
    .replace('A-TAG-OR-COMMIT', git('rev-parse', 'HEAD'))

  enterRepository({
    ...SITE,
    '.pre-commit-config.yaml': `default_language_version:\n  node: system\n${config}      - id: hpurl-all\n        stages: [manual]\n`,
  })
  const env = {
    PRE_COMMIT_HOME: join(home, 'store'),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
  }
  expect(run(preCommit, ['install'], env).status).toBe(0)
  expectGuarded(env)
  expect(run(preCommit, ['run', 'hpurl-all', '--hook-stage=manual'], env)).toEqual({
    status: 1,
    out: expect.stringContaining('ancient.md'),
  })
})

test('lint-staged', () => {
  const program = join(fromNpm('lint-staged@15'), 'lint-staged/bin/lint-staged.js')
  enterRepository({ ...SITE, 'lint-staged.config.mjs': recipe('export default') })
  installHere()
  writeFiles('.', {
    '.git/hooks/pre-commit': `#!/bin/sh\nexec "${process.execPath}" "${program}" --diff-filter=ACMRD\n`,
  })
  chmodSync('.git/hooks/pre-commit', 0o755)
  const env = { PATH: resolve('node_modules/.bin') + delimiter + process.env.PATH }
  expectGuarded(env)
  git('reset', '--hard')
  git('rm', 'a.md')
  expect(run('git', ['commit', '--message=change'], env)).toEqual({
    status: 1,
    out: expect.stringContaining('a.md#old'),
  })
})

/** A runner's checkout: one commit of a branch that rewords a heading. Gives the id of its base. */
function enterCheckout() {
  const origin = enterRepository({ ...SITE, 'package.json': '{}' })
  const base = git('rev-parse', 'HEAD')
  git('checkout', '--quiet', '-b', 'topic')
  commit({ 'a.md': '# New' })
  enter({})
  git('clone', '--quiet', '--depth=1', `file://${origin}`, '.')
  return base
}

test.each([
  ['the base of a pull request', (base) => base, '', ['a.md#old']],
  ['the first push of a branch', () => '0'.repeat(40), '', ['a.md#old']],
  ['a branch by its name', () => 'origin/main', '', ['a.md#old']],
  ['none', () => 'none', '', ['a.md#old', 'ancient.md']],
  [
    'no base, and arguments that stay text',
    () => '',
    '--ignore\na.md#old\n--exclude\n`exit 3` *\n',
    ['ancient.md'],
  ],
])("the action's script, since %s", (_, since, ARGS, links) => {
  const SINCE = since(enterCheckout())
  const env = {
    SINCE,
    ARGS,
    DEFAULT_BRANCH: 'main',
    GITHUB_ACTION_PATH: PROJECT,
    GITHUB_WORKSPACE: resolve('.'),
  }
  const { status, out } = run(
    'bash',
    ['--noprofile', '--norc', '-eo', 'pipefail', '-c', ACTION.runs.steps[0].run],
    env,
  )
  expect([status, out.match(/(?<=^::error file=b\.md.*::)[^:]+/gm)], out).toEqual([1, links])
})

test("GitLab's script", () => {
  const env = { CI_MERGE_REQUEST_DIFF_BASE_SHA: enterCheckout() }
  installHere()
  const script = parse(recipe('links:')).links.script.filter((line) => line !== 'npm ci')
  expect(run('sh', ['-ec', script.join('\n')], env).status).toBe(1)
  expect(read('links.xml').match(/<testcase[^>]* name="[^"]*"/g)).toEqual([
    expect.stringContaining('a.md#old'),
  ])
})
