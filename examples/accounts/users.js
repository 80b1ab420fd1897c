// Users, their passwords and their sessions. None of this needs hpurl.
import { hash, randomUUID, scrypt, timingSafeEqual } from 'node:crypto'
import { promisify } from 'node:util'
import { Refusal } from '../refusal.js'

export function emailIn(form) {
  const email = `${form.get('email')}`.trim().toLowerCase()
  if (email.length <= 254 && /^[^\s@]+@[^\s@]+$/.test(email)) return email
  throw new Refusal('Give a mail address, such as ann@example.com.')
}

export const userWith = (records, email) => records.all('user').find((user) => user.email === email)

export function addUser(records, email) {
  const id = records.all('user').length + 1
  const user = { id, email, passwordHash: '', newEmail: '', teams: [], isSubscribed: true }
  records.put('user', user)
  return user
}

export const changeUser = (records, id, changes) =>
  records.put('user', { ...records.get('user', id), ...changes })

const stretch = (password, salt) => promisify(scrypt)(`${password}`, salt, 32)

export async function hashPassword(password) {
  const salt = randomUUID()
  return `${salt}:${(await stretch(password, salt)).toString('hex')}`
}

export async function hasPassword(user, password) {
  const [salt, expected] = (user?.passwordHash ?? '').split(':')
  const given = await stretch(password, salt)
  return Boolean(expected) && timingSafeEqual(given, Buffer.from(expected, 'hex'))
}

export const cookieOf = (request, name) =>
  new RegExp(`(?:^|; )${name}=([\\w-]+)`).exec(request.headers.get('cookie') ?? '')?.[1]

/** On https, add `Secure`. */
export const withCookie = (text, name, value) =>
  new Response(text, { headers: { 'set-cookie': `${name}=${value}; Path=/; HttpOnly; SameSite=Lax` } })

export function startSession(records, { id, email, passwordHash }) {
  const token = randomUUID()
  records.put('session', { id: hash('sha256', token), user: id, passwordHash })
  return withCookie(`Signed in as ${email}.`, 'session', token)
}

/** The user who is signed in. A new password ends every older session. */
export function visitorOf(records, request) {
  const session = records.get('session', hash('sha256', cookieOf(request, 'session') ?? ''))
  const user = session && records.get('user', session.user)
  return user?.passwordHash === session?.passwordHash ? user : undefined
}

export function requireVisitor(records, request) {
  const user = visitorOf(records, request)
  if (!user) throw new Refusal('Sign in first, in another tab if you like. Then try again.')
  return user
}
