#!/usr/bin/env node
import { run as parse } from './commands/parse.js'

const [command, ...args] = process.argv.slice(2)
try {
  // Scripts call `parse` in loops. Without flags it needs no argument parser, which would double its start-up.
  if (command === 'parse' && !args.some((arg) => arg.startsWith('-'))) await parse(args, {})
  else await (await import('./program.js')).runProgram()
} catch (error) {
  const { reportFailure } = await import('./failure.js')
  reportFailure(error)
}
