import { defineParams, oneOf, string } from 'hpurl/schema'

/** One definition for the server that writes the link and the page that reads it. */
export const invitation = defineParams({
  team: string({ min: 1, max: 60 }),
  role: oneOf(['viewer', 'editor'], { default: 'viewer' }),
})
