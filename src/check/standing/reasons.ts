// What the report says of an old link in doubt, with the way to make it certain.
import type { Unknown } from '../graph/link.js'

export const BY_HABIT: Unknown = {
  reason:
    'Links that are spelled so have long led nowhere here, so a build may give them a meaning. Check the built site, or without one pass --flavor github',
}
export const BY_NAME: Unknown = {
  reason:
    'Many old links here name a page that lies elsewhere, so a build may find it by its name. Check the built site, or without one pass --flavor github',
}
export const NEVER_THERE: Unknown = {
  reason:
    "The link is old and nothing in the repository has its target's name, so a build or another site may have it. Check the built site, or without one pass --flavor github",
}
export const AN_ADDRESS: Unknown = {
  reason:
    'The link is old and spelled for a site. If its file is read only on GitHub, check that file with --flavor github',
}
export const FOR_A_TOOL: Unknown = {
  reason:
    'The link is old, and a tool or a script reads or writes its file. If that is read only on GitHub, check it with --flavor github',
}
export const BY_A_SCRIPT: Unknown = {
  reason: 'The link is old, and a script names its target and may write it. Check again after that step',
}
export const NO_SUCH_HEADING: Unknown = {
  reason:
    'The link is old and nothing shows that its target ever had the id, so a build may add it. Check the built site',
}
export const NO_ROUTE: Unknown = {
  reason:
    'The link is old and the generator is not known, so it may serve or redirect the address. Give its routes, or check the built site',
}
export const READ_ELSEWHERE: Unknown = {
  reason:
    'The link is old and no path in its file is sound, so a build may move the file. If it is read only on GitHub, check it with --flavor github',
}
export const NOT_BUILT: Unknown = {
  reason:
    'The link is old, so the site may be built otherwise than its configuration says. Check the built site',
}
export const IN_A_PROJECT: Unknown = {
  reason: 'The link is old, and a build or a server may supply its target. Name the folder that is published',
}
