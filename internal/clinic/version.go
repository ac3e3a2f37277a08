package clinic

// Version is this program's. Each ride's record keeps it.
const Version = "0.1.0"
