// Package Renamed // want `wrong case`
package renamed
