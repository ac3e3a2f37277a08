// Package imagefile saves pictures as PNG or JPEG, by the ending of the file's name.
package imagefile
