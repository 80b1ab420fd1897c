export { check } from './check.js'
export type { CheckOptions, FlavorName, Problem, ProblemCode, Report } from './types.js'
