package market

import "image/color"

// Department is a family of goods, which shares a side of a shelf and a sign.
type Department string

// Departments lists every department.
var Departments = []Department{"fruit", "vegetables", "bakery", "dairy", "meat", "frozen", "tins", "pasta", "breakfast", "drinks", "snacks", "household"}

// Shape is the form of a product's packing.
type Shape uint8

const (
	Box Shape = iota
	Tin
	Bottle
	Jar
	Carton
	Packet // a soft bag
	Round  // loose fruit, a loaf
)

// Virtue is how a shopper feels about buying something.
type Virtue int8

const (
	Treat Virtue = iota - 1
	Plain
	Healthy
)

// ProductID indexes Products.
type ProductID uint8

// Product is one line of goods.
type Product struct {
	Name                 string
	Department           Department
	Shape                Shape
	Width, Height, Depth float64 // metres, as it stands facing a shopper
	Colour               color.RGBA
	Cents                int
	Virtue               Virtue
}

// product takes a size in centimetres.
func product(name string, d Department, shape Shape, width, height, depth float64, rgb uint32, cents int, v Virtue) Product {
	return Product{name, d, shape, width / 100, height / 100, depth / 100, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}, cents, v}
}

// Products is the catalogue. It must not be changed. Records keep names, not indexes.
var Products = []Product{
	product("apples", "fruit", Round, 8, 8, 8, 0xc62f2a, 45, Healthy),
	product("oranges", "fruit", Round, 9, 9, 9, 0xf08a1c, 50, Healthy),
	product("lemons", "fruit", Round, 8, 6, 6, 0xf2d632, 35, Healthy),
	product("pears", "fruit", Round, 7, 10, 7, 0xa9bf45, 55, Healthy),
	product("melon", "fruit", Round, 16, 15, 15, 0xd9c45a, 220, Healthy),
	product("plums", "fruit", Round, 6, 6, 6, 0x62306b, 30, Healthy),
	product("tomatoes", "vegetables", Round, 7, 6, 7, 0xdb3a22, 30, Healthy),
	product("cabbage", "vegetables", Round, 16, 15, 16, 0x6fa652, 110, Healthy),
	product("onions", "vegetables", Round, 8, 7, 8, 0xc99655, 20, Healthy),
	product("peppers", "vegetables", Round, 8, 10, 8, 0x2f8a36, 60, Healthy),
	product("potatoes", "vegetables", Packet, 16, 20, 11, 0xb08d5b, 180, Plain),
	product("carrots", "vegetables", Packet, 13, 20, 7, 0xe8731f, 90, Healthy),
	product("bread", "bakery", Round, 18, 10, 12, 0xb97a3c, 160, Plain),
	product("rolls", "bakery", Packet, 17, 18, 9, 0xdcb06e, 120, Plain),
	product("cake", "bakery", Box, 17, 9, 16, 0xe7a7b8, 450, Treat),
	product("crackers", "bakery", Box, 15, 20, 6, 0xd9822b, 130, Plain),
	product("flour", "bakery", Packet, 12, 18, 8, 0xefe9da, 95, Plain),
	product("milk", "dairy", Carton, 8, 22, 8, 0x4a8fd6, 115, Plain),
	product("yoghurt", "dairy", Tin, 10, 12, 10, 0xf0eef4, 140, Healthy),
	product("butter", "dairy", Box, 12, 6, 8, 0xecd06a, 230, Plain),
	product("cheese", "dairy", Box, 14, 10, 6, 0xf0b429, 320, Plain),
	product("eggs", "dairy", Box, 16, 8, 11, 0xb7c49a, 210, Plain),
	product("cream", "dairy", Carton, 7, 13, 7, 0xcf4a55, 125, Treat),
	product("chicken", "meat", Box, 18, 8, 14, 0xebbfa5, 520, Plain),
	product("sausages", "meat", Box, 17, 7, 12, 0xb85c50, 340, Plain),
	product("ham", "meat", Packet, 14, 19, 4, 0xe08e95, 240, Plain),
	product("salmon", "meat", Packet, 13, 21, 4, 0xf0805a, 590, Healthy),
	product("peas", "frozen", Packet, 16, 18, 7, 0x3d9a46, 150, Healthy),
	product("pizza", "frozen", Box, 19, 19, 5, 0xb92b27, 330, Treat),
	product("ice cream", "frozen", Tin, 13, 12, 13, 0x8cc6e0, 380, Treat),
	product("fish fingers", "frozen", Box, 18, 12, 5, 0x235aa6, 270, Plain),
	product("beans", "tins", Tin, 8, 11, 8, 0x1f9c9a, 80, Plain),
	product("soup", "tins", Tin, 8, 12, 8, 0xc8322b, 110, Plain),
	product("tuna", "tins", Tin, 9, 8, 9, 0x2c5fa8, 140, Healthy),
	product("sweetcorn", "tins", Tin, 8, 10, 8, 0xe9c22e, 85, Healthy),
	product("peaches", "tins", Tin, 10, 12, 10, 0xf09a4a, 130, Plain),
	product("olives", "tins", Jar, 8, 14, 8, 0x66752c, 170, Plain),
	product("pasta", "pasta", Box, 13, 20, 6, 0x1f4796, 110, Plain),
	product("rice", "pasta", Packet, 13, 19, 7, 0xe9e2c8, 160, Plain),
	product("tomato sauce", "pasta", Jar, 8, 16, 8, 0xb32a1c, 175, Plain),
	product("olive oil", "pasta", Bottle, 7, 26, 7, 0x7f8c1e, 560, Plain),
	product("lentils", "pasta", Packet, 12, 17, 6, 0xd9703a, 145, Healthy),
	product("salt", "pasta", Carton, 8, 16, 6, 0xdfe8f0, 60, Plain),
	product("cornflakes", "breakfast", Box, 19, 26, 7, 0xf0b323, 240, Plain),
	product("oats", "breakfast", Box, 15, 22, 7, 0x3b7a57, 150, Healthy),
	product("jam", "breakfast", Jar, 8, 12, 8, 0x9c1c3c, 190, Treat),
	product("honey", "breakfast", Jar, 8, 13, 8, 0xd99414, 360, Plain),
	product("coffee", "breakfast", Packet, 10, 19, 7, 0x4c2c1c, 430, Plain),
	product("tea", "breakfast", Box, 14, 14, 8, 0xb8342c, 220, Plain),
	product("sugar", "breakfast", Packet, 10, 16, 8, 0x8fb8e0, 100, Plain),
	product("water", "drinks", Bottle, 8, 27, 8, 0x9fd0e8, 55, Healthy),
	product("orange juice", "drinks", Carton, 9, 21, 7, 0xf59a1b, 180, Healthy),
	product("cola", "drinks", Bottle, 8, 27, 8, 0x3a1a16, 150, Treat),
	product("lemonade", "drinks", Bottle, 8, 26, 8, 0xd8e05a, 120, Treat),
	product("apple juice", "drinks", Carton, 9, 21, 7, 0x69a834, 160, Healthy),
	product("crisps", "snacks", Packet, 17, 24, 8, 0xd8352a, 150, Treat),
	product("chocolate", "snacks", Box, 10, 17, 4, 0x5b3a8e, 140, Treat),
	product("biscuits", "snacks", Box, 18, 12, 6, 0x2b6cb8, 125, Treat),
	product("nuts", "snacks", Packet, 12, 17, 5, 0x9a6a32, 260, Healthy),
	product("sweets", "snacks", Packet, 13, 18, 5, 0xe85aa0, 115, Treat),
	product("washing powder", "household", Box, 18, 24, 10, 0x1c86c8, 640, Plain),
	product("washing-up liquid", "household", Bottle, 8, 22, 6, 0x3cb04a, 130, Plain),
	product("soap", "household", Box, 11, 8, 6, 0xf0c8d4, 90, Plain),
	product("shampoo", "household", Bottle, 8, 20, 5, 0x8a5cc0, 250, Plain),
	product("tissues", "household", Box, 19, 10, 11, 0xa8dcd4, 140, Plain),
	product("toothpaste", "household", Box, 18, 6, 5, 0xe84a4a, 190, Plain),
}

// ProductNamed finds a product by its exact name.
func ProductNamed(name string) (ProductID, bool) {
	for i, p := range Products {
		if p.Name == name {
			return ProductID(i), true
		}
	}
	return 0, false
}

func productsOf(d Department) (ids []ProductID) {
	for i, p := range Products {
		if p.Department == d {
			ids = append(ids, ProductID(i))
		}
	}
	return ids
}
