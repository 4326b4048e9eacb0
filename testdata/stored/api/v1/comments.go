package v1

// OpenStore returns a store.
func NewDiskCache() {}

// Put adds an item.
func Put() {}

// Put adds an item.
func Remove() {}

// parseLable splits a label.
func parseLabel() {}

// DropRow removes a row.
func dropRow() {}

// Register adds a codec.
func RegisterCodec() {}

func directives() {
	// apilint:ignore doccomment it has a space
	_ = 1
	//apilint:ignore nosuchrule it names no rule
	_ = 2
	//apilint:ignore doccomment
	_ = 3
	//apilint:ignore doccomment it silences nothing
	_ = 4
}
