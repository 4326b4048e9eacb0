// Package contains helpers.
package prose
