// Package that holds the helpers.
package prose
