#!/usr/bin/env node
import { reportFailure } from './failure.js'

const [command, ...args] = process.argv.slice(2)
try {
  // Scripts call `parse` in loops. Without flags it needs no argument parser, which would double its start-up.
  if (command === 'parse' && !args.some((arg) => arg.startsWith('-')))
    await (await import('./commands/parse.js')).run(args, {})
  else await (await import('./program.js')).runProgram()
} catch (error) {
  reportFailure(error)
}
