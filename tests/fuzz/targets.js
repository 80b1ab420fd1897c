import { DOCUMENT_TARGETS } from './targets/documents.js'
import { PARAMETER_TARGETS } from './targets/parameters.js'
import { SIGNING_TARGETS } from './targets/signing.js'
import { VALUE_TARGETS } from './targets/values.js'

/**
 * By name. A target has:
 * - `samples`, the texts to mutate, all of which the product must take;
 * - `run(input)`, which refuses with an HpurlError or with `undefined`;
 * - `check(result, input)`, the property of what is taken;
 * - `isSound(input)`, where an oracle can tell that a refusal is wrong;
 * - `takesNoMutant`, where every change is to be refused.
 */
export const TARGETS = { ...PARAMETER_TARGETS, ...SIGNING_TARGETS, ...VALUE_TARGETS, ...DOCUMENT_TARGETS }
