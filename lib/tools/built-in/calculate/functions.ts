import type { Decimal } from 'decimal.js'
import {
  Approximate,
  add,
  compare,
  divide,
  type Fraction,
  floor,
  fraction,
  fromDecimal,
  magnitude,
  multiply,
  negate,
  notZero,
  refusal,
  subtract,
  toDecimal,
} from './fraction.ts'
import { power } from './power.ts'

type Values = [Fraction, ...Fraction[]]
type Definition = { least: number; most: number; apply(...values: Values): Fraction }

const [zero, one, ten, half] = [fraction(0n), fraction(1n), fraction(10n), fraction(1n, 2n)]
const mostPlaces = 100n
const trustedDigits = 60

/** The square of a rounded root of 2 is a hair under 2, and must not be rounded down to 1. */
const steadied = (value: Fraction) =>
  value.isExact ? value : fromDecimal(toDecimal(value).toSignificantDigits(trustedDigits), false)

const roundDown = (value: Fraction) => floor(steadied(value))

/** Halves go away from zero, as on an invoice and in a spreadsheet. */
function round(value: Fraction, places = zero): Fraction {
  if (places.bottom !== 1n || magnitude(places.top) > mostPlaces) {
    throw refusal(`Round to a whole number of decimal places, ${mostPlaces} at most.`)
  }
  if (value.top < 0n) return negate(round(negate(value), places))
  const scale = power(ten, places)
  return divide(roundDown(add(multiply(value, scale), half)), scale)
}

/** It has the sign of the divisor, as in a spreadsheet. */
export const remainder = (a: Fraction, b: Fraction) =>
  subtract(a, multiply(b, roundDown(divide(a, b))))

const sum = (...values: Values) => values.reduce(add)
const mean = (...values: Values) => divide(sum(...values), fraction(BigInt(values.length)))

function median(...values: Values): Fraction {
  const sorted = values.toSorted(compare)
  const middle = (values.length - 1) / 2
  return mean(sorted[Math.floor(middle)] ?? zero, sorted[Math.ceil(middle)] ?? zero)
}

const logarithm = (of: (value: Decimal) => Decimal) => (value: Fraction) => {
  if (value.top <= 0n) throw refusal('Only a number above zero has a logarithm.')
  return fromDecimal(of(toDecimal(value)), false)
}

const taking = (least: number, most: number, apply: Definition['apply']) => ({ least, most, apply })
const ofOne = (apply: Definition['apply']) => taking(1, 1, apply)
const ofAny = (apply: Definition['apply']) => taking(1, Number.POSITIVE_INFINITY, apply)

const functions = new Map<string, Definition>([
  ['sum', ofAny(sum)],
  ['mean', ofAny(mean)],
  ['average', ofAny(mean)],
  ['median', ofAny(median)],
  ['min', ofAny((...values) => values.reduce((a, b) => (compare(a, b) <= 0 ? a : b)))],
  ['max', ofAny((...values) => values.reduce((a, b) => (compare(a, b) >= 0 ? a : b)))],
  ['round', taking(1, 2, round)],
  ['floor', ofOne(roundDown)],
  ['ceil', ofOne((value) => negate(roundDown(negate(value))))],
  ['abs', ofOne((value) => ({ ...value, top: magnitude(value.top) }))],
  ['mod', taking(2, 2, remainder)],
  ['pow', taking(2, 2, power)],
  ['sqrt', ofOne((value) => power(value, half))],
  ['root', taking(2, 2, (value, degree) => power(value, divide(one, degree)))],
  ['exp', ofOne((value) => fromDecimal(notZero(toDecimal(value).exp()), false))],
  ['ln', ofOne(logarithm((value) => value.ln()))],
  ['log10', ofOne(logarithm((value) => value.log(10)))],
  ['log2', ofOne(logarithm((value) => value.log(2)))],
])

export const constants = new Map([
  ['pi', () => fromDecimal(Approximate.acos(-1), false)],
  ['e', () => fromDecimal(Approximate.exp(1), false)],
])

export function requireFunction(name: string): (values: Values) => Fraction {
  const definition = functions.get(name)
  if (!definition) {
    throw refusal(
      `"${name.slice(0, 40)}" is not known. Give numbers without units or variables. The functions are ${[...functions.keys()].join(', ')}.`,
    )
  }
  const { least, most, apply } = definition
  return (values) => {
    if (values.length >= least && values.length <= most) return apply(...values)
    const wanted = least === most ? least : `${least} or ${most}`
    throw refusal(
      `${name} was given ${values.length} numbers, and takes ${wanted}. Write decimals with a point, and thousands without a separator.`,
    )
  }
}
