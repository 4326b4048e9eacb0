module example.com/vendorapi

go 1.24
