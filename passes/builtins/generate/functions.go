package main

import "math/big"

type number = *big.Float

// precision covers the bits of 1 / (2 pi) that a double needs, and those that cancel in 1 - erf(28).
const precision = 1344

func fresh() number                  { return new(big.Float).SetPrec(precision) }
func of[T int | float64](x T) number { return fresh().SetFloat64(float64(x)) }
func add(x, y number) number         { return fresh().Add(x, y) }
func sub(x, y number) number         { return fresh().Sub(x, y) }
func mul(x, y number) number         { return fresh().Mul(x, y) }
func quo(x, y number) number         { return fresh().Quo(x, y) }
func sqrt(x number) number           { return fresh().Sqrt(x) }
func ratio(n, d int) number          { return quo(of(n), of(d)) }
func alternate(k int) int            { return 1 - k%2*2 }

func round(x number, bits uint) number { return new(big.Float).SetPrec(bits).Set(x) }

func invFactorial(n int) number { return quo(one, fresh().SetInt(new(big.Int).MulRange(1, int64(n)))) }

var (
	one = of(1)
	pi  = mul(of(4), atan(one))
	ln2 = logarithm(of(2))
)

// sum adds first and the terms that follow from it, until they no longer count.
func sum(first number, next func(term number, k int) number) number {
	total := first
	for k, term := 1, first; term.Sign() != 0 && term.MantExp(nil) > total.MantExp(nil)-precision; k++ {
		term = next(term, k)
		total = add(total, term)
	}
	return total
}

// series returns the power series with the given coefficients.
func series(coefficient func(k int) number) func(number) number {
	return func(x number) number {
		power := one
		return sum(coefficient(0), func(_ number, k int) number {
			power = mul(power, x)
			return mul(power, coefficient(k))
		})
	}
}

// oddTail returns (f(r) - r) / r^3 as a function of r^2.
func oddTail(f func(number) number) func(number) number {
	return func(x number) number { return quo(sub(quo(f(sqrt(x)), sqrt(x)), one), x) }
}

// exp is for positive x.
func exp(x number) number {
	return sum(one, func(term number, k int) number { return quo(mul(term, x), of(k)) })
}

func logarithm(x number) number {
	s := quo(sub(x, one), add(x, one))
	return mul(add(s, s), series(func(k int) number { return ratio(1, 2*k+1) })(mul(s, s)))
}

func expRatio(x number) number {
	return series(func(k int) number { return invFactorial(k + 1) })(x)
}

func exp2Ratio(x number) number { return mul(ln2, expRatio(mul(x, ln2))) }

// log2 takes out the exponent, since the series is slow far from 1.
func log2(x number) number {
	significand := fresh()
	exponent := x.MantExp(significand)
	return add(of(exponent), quo(logarithm(significand), ln2))
}

func tanh(x number) number { return sub(one, quo(of(2), add(exp(add(x, x)), one))) }

// atan is Euler's series.
func atan(x number) number {
	scale := add(one, mul(x, x))
	step := quo(mul(x, x), scale)
	return sum(quo(x, scale), func(term number, k int) number { return mul(mul(term, step), ratio(2*k, 2*k+1)) })
}

func asin(x number) number { return atan(quo(x, sqrt(sub(one, mul(x, x))))) }

func erf(x number) number {
	square := mul(x, x)
	total := sum(x, func(term number, k int) number { return quo(mul(term, square), of(float64(k)+0.5)) })
	return quo(add(total, total), mul(sqrt(pi), exp(square)))
}

// gamma is the incomplete function up to a bound past which the integrand is negligible.
func gamma(x number) number {
	bound := of(128)
	total := sum(quo(one, x), func(term number, k int) number { return quo(mul(term, bound), add(x, of(k))) })
	return quo(mul(total, exp(mul(x, logBound))), exp(bound))
}

var logBound = mul(of(7), ln2)
