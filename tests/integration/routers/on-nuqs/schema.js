import { parseAsInteger, parseAsNativeArrayOf, parseAsString } from 'nuqs/server'

export const defineParams = (fields) => fields
export const string = (options) => (options ? parseAsString.withDefault(options.default) : parseAsString)
export const integer = (options) => parseAsInteger.withDefault(options.default)
export const list = (item) => parseAsNativeArrayOf(item)
