// Package server runs the service. // want `on package main calls it server`
package main

func main() {}
