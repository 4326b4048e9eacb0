// Package server runs the service.
package main

func main() {}
