const { bindForm, boolean, createStore, defineParams, list, number, oneOf, string } = hpurl

const store = createStore(
  defineParams({
    q: string({ default: '' }),
    weight: number({ min: 0 }),
    rare: boolean({ default: false }),
    active: oneOf(['day', 'night'], { default: 'day' }),
    seasons: list(string(), { separator: ',', default: ['summer'] }),
    places: list(string(), { key: 'place', default: [] }),
  }),
  { adopt: true },
)

const form = document.querySelector('form')
bindForm(form, store)

// A bad value stays in its control and out of the address, so the page has to say why.
function showProblems() {
  const bad = [...form.elements].filter((control) => control.validationMessage)
  const lines = bad.map(({ name, validationMessage }) => `The ${name} is not used: ${validationMessage}`)
  document.getElementById('problems').textContent = lines.join(' ')
}
form.addEventListener('input', showProblems)
// The controls are reset, and the address's values shown, just after these.
for (const type of ['reset', 'popstate']) addEventListener(type, () => setTimeout(showProblems))

store.subscribe((values) => {
  document.querySelector('output').textContent = JSON.stringify(values)
})
