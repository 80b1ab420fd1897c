import { fail, redirect } from '@sveltejs/kit'
import { saveBird } from '../../../../shared/view.js'

export const actions = {
  async default({ request }) {
    if ((await request.formData()).has('redirect')) redirect(303, '/')
    return fail(400, await saveBird())
  },
}
