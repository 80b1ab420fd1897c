import type { Span } from '../fold.js'

/** From the best to the worst. */
export const GRADES = ['exact', 'loose', 'elided', 'near'] as const

export type Grade = (typeof GRADES)[number]

/** A passage that answers to a quote. */
export interface Match extends Span {
  grade: Grade
  /** The quote as it was compared: without the marks that are no part of its words. */
  wording: string
  /** 1 for the same letters, and less by the share of those that differ. */
  similarity: number
  /** What the quote's ellipses stand for. */
  omitted?: Span[]
}

export const rankOf = ({ grade }: Pick<Match, 'grade'>): number => GRADES.indexOf(grade)

/** The match, with no better grade than this one. */
export const atMost = (grade: Grade, match: Match): Match =>
  rankOf(match) < rankOf({ grade }) ? { ...match, grade } : match

/** The items with the highest score. */
export function highest<Item>(items: Item[], scoreOf: (item: Item) => number): Item[] {
  const scores = items.map(scoreOf)
  const best = scores.reduce((a, b) => Math.max(a, b), -Infinity)
  return items.filter((_, index) => scores[index] === best)
}

/** In the text's order, without those that overlap an earlier one. */
export function apart(matches: Match[]): Match[] {
  let end = 0
  return matches
    .toSorted((a, b) => a.start - b.start)
    .filter((match) => {
      if (match.start < end) return false
      end = match.end
      return true
    })
}

/** The matches of the best grade, and of those the most similar. */
export const bestOf = (matches: Match[]): Match[] =>
  apart(highest(matches, (match) => match.similarity - rankOf(match)))
