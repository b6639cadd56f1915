import { limits } from '../../../kernel/index.ts'
import {
  Approximate,
  add,
  divide,
  type Fraction,
  fraction,
  fromDecimal,
  multiply,
  negate,
  refusal,
  subtract,
} from './fraction.ts'
import { constants, remainder, requireFunction } from './functions.ts'
import { power } from './power.ts'
import { ambiguity, mayPartThousands, type Token, tightComma, tokensOf } from './tokens.ts'

// Recursive descent, with one function for each level of precedence.

type Reader = { tokens: Token[]; position: number; depth: number; notes: Set<string> }
/** `isPercent` marks a bare percentage, which means more in a sum than its value. */
type Term = Fraction & { isPercent?: boolean }

const hundred = fraction(100n)
const percentNote = 'A percentage that is added or taken away was taken of what stands before it.'
const products = new Map(Object.entries({ '*': multiply, of: multiply, '/': divide }))
  .set('%', remainder)
  .set('mod', remainder)

const peek = (reader: Reader, ahead = 0) => reader.tokens[reader.position + ahead]

function take(reader: Reader, text: string): boolean {
  const isNext = peek(reader)?.text === text
  if (isNext) reader.position++
  return isNext
}

function unexpected(reader: Reader, wanted: string) {
  const comma = tightComma(reader.tokens, reader.position)
  if (comma) return ambiguity(comma)
  const token = peek(reader)
  const found = token ? `"${token.text.slice(0, 40)}" at character ${token.start + 1}` : 'the end'
  return refusal(
    `Expected ${wanted}, but found ${found}. Give arithmetic alone, with no units, currency signs or "=", and write every "*".`,
  )
}

function close(reader: Reader): void {
  if (!take(reader, ')')) throw unexpected(reader, 'an operator or ")"')
}

function readList(reader: Reader): [Fraction, ...Fraction[]] {
  if (!take(reader, '(')) throw unexpected(reader, '"("')
  const values: [Fraction, ...Fraction[]] = [readSum(reader)]
  const commas = []
  while (peek(reader)?.text === ',') {
    commas.push(tightComma(reader.tokens, reader.position++))
    values.push(readSum(reader))
  }
  close(reader)

  // `sum(1,2,3)` is plain, where `sum(1,500)` and `sum(1,5, 2,5)` are not.
  const tight = commas.filter((comma) => comma !== undefined)
  const doubtful = tight.length < commas.length ? tight[0] : tight.find(mayPartThousands)
  if (doubtful) throw ambiguity(doubtful)
  return values
}

function readAtom(reader: Reader): Fraction {
  if (take(reader, '(')) {
    const value = readSum(reader)
    close(reader)
    return value
  }
  const token = peek(reader)
  if (!token || token.kind === 'sign') throw unexpected(reader, 'a number')
  reader.position++
  if (token.kind === 'number') return fromDecimal(new Approximate(token.text), true)
  return constants.get(token.text)?.() ?? requireFunction(token.text)(readList(reader))
}

/** Before a number or a bracket, "%" is the remainder. */
function readPercent(reader: Reader): Term {
  const value = readAtom(reader)
  const next = peek(reader, 1)
  if (next?.kind === 'number' || next?.text === '(' || !take(reader, '%')) return value
  return { ...divide(value, hundred), isPercent: true }
}

/** Every kind of nesting passes through here. -2^2 is -4, and 2^3^2 is 2^9. */
function readSigned(reader: Reader): Term {
  if (++reader.depth > limits.calculationDepth) {
    throw refusal(`This is nested over ${limits.calculationDepth} deep. Work it out in steps.`)
  }
  try {
    if (take(reader, '-')) return negate(readSigned(reader))
    if (take(reader, '+')) return readSigned(reader)
    const base = readPercent(reader)
    return take(reader, '^') ? power(base, readSigned(reader)) : base
  } finally {
    reader.depth--
  }
}

function readProduct(reader: Reader): Term {
  let value = readSigned(reader)
  for (;;) {
    const operate = products.get(peek(reader)?.text ?? '')
    if (!operate) return value
    reader.position++
    value = operate(value, readSigned(reader))
  }
}

function readSum(reader: Reader): Fraction {
  let { isPercent: areAllPercent, ...total } = readProduct(reader)
  for (;;) {
    const operate = (take(reader, '+') && add) || (take(reader, '-') && subtract)
    if (!operate) return total
    const term = readProduct(reader)
    // As on a desk calculator: 200 + 10% is 220, and 5% + 10% is 15%.
    const isShare = term.isPercent && !areAllPercent
    if (isShare) reader.notes.add(percentNote)
    total = operate(total, isShare ? multiply(total, term) : term)
    areAllPercent &&= term.isPercent
  }
}

/** The value, with notes on any reading that could surprise. */
export function evaluate(expression: string): { value: Fraction; notes: string[] } {
  const reader = { tokens: tokensOf(expression), position: 0, depth: 0, notes: new Set<string>() }
  const slow = reader.tokens.filter(({ kind, text }) => kind === 'name' || text === '^')
  if (slow.length > limits.calculationFunctions) {
    const most = limits.calculationFunctions
    throw refusal(`This has over ${most} functions and powers. Work it out in steps.`)
  }
  const value = readSum(reader)
  if (peek(reader)) throw unexpected(reader, 'an operator')
  return { value, notes: [...reader.notes] }
}
