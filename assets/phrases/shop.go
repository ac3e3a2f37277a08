package phrases

import (
	"cmp"
	"embed"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed shop/*.toml
var shopFiles embed.FS

// What is said in the supermarket. The shoppers' own remarks have the names of shopper.Line.
const (
	StayOutside Key = "stay_outside"
	LookRound   Key = "look_round"
	BuyTheList  Key = "buy_the_list"
	ListDone    Key = "list_done"
	WayOut      Key = "way_out"
	Breathe     Key = "breathe"
	HowAnxious  Key = "how_anxious"
	VisitOver   Key = "visit_over"

	DoYouHave  Key = "do_you_have"
	UnderSign  Key = "under_sign"
	GoodDay    Key = "good_day"
	HowAreYou  Key = "how_are_you"
	FineThanks Key = "fine_thanks"
	NeedABag   Key = "need_a_bag"
	YesPlease  Key = "yes_please"
	NoThanks   Key = "no_thanks"
	ByCard     Key = "by_card"
	InCash     Key = "in_cash"
	CanIHelp   Key = "can_i_help"
	HurryUp    Key = "hurry_up"
	Sorry      Key = "sorry"
	Announce   Key = "announcement"
)

// ShopBook is the supermarket's words in one language.
type ShopBook struct {
	Language string
	Lines    map[Key]string    `toml:"say"`
	Words    map[string]string // goods, departments and signs, by their English names
}

// OpenShop reads a language's words for the supermarket.
func OpenShop(language string) (*ShopBook, error) {
	text, err := shopFiles.ReadFile("shop/" + language + ".toml")
	if err != nil {
		return nil, fmt.Errorf("nobody in the shop speaks %q: choose one of %s", language, strings.Join(Languages(), ", "))
	}
	book := &ShopBook{Language: language}
	if err := toml.Unmarshal(text, book); err != nil {
		return nil, fmt.Errorf("the shop's phrases for %s: %w", language, err)
	}
	return book, nil
}

// word translates the English name of a product, a department or a sign.
func (b *ShopBook) word(english string) string { return cmp.Or(b.Words[english], english) }

// Title is a Word as it is printed on a packet, a sign or a list.
func (b *ShopBook) Title(english string) string {
	letters := []rune(b.word(english))
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}

// Say words a phrase about a product or a department, which may be empty.
func (b *ShopBook) Say(key Key, about string) string {
	return strings.Replace(b.Lines[key], "{name}", b.word(about), 1)
}
