package render

// Renderer owns every GL object that drawing needs.
type Renderer struct{}

// Scenery is static geometry that has been uploaded.
type Scenery struct{}
