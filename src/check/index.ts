export { check } from './check.js'
export type {
  CheckOptions,
  FlavorName,
  Notice,
  Problem,
  ProblemCode,
  Report,
  UncheckedLink,
} from './types.js'
