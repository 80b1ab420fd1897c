import { defineParams, integer, string } from 'hpurl/schema'

export const settings = defineParams({
  label: string({ default: '' }),
  percent: integer({ default: 0, min: 0, max: 100 }),
})
