// Package level variables for the rest.
package prose
