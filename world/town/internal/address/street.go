package address

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// abbreviations gives the words that each short form may stand for.
var abbreviations = func() map[string][]string {
	table := map[string][]string{}
	for entry := range strings.FieldsSeq(`
		street=st,str road=rd avenue=ave,av lane=ln drive=dr close=cl court=ct crescent=cres,cr place=pl square=sq terrace=ter,terr,tce
		gardens=gdns garden=gdn grove=gr,grv park=pk parade=pde highway=hwy parkway=pkwy circle=cir mount=mt great=gt upper=upr lower=lwr
		north=n south=s east=e west=w saint=st doctor=dr
		rue=r boulevard=bd,bld,blvd,boul chemin=ch,chem impasse=imp allee=all route=rte faubourg=fg,fbg passage=pass residence=res
		sainte=ste general=gal,gen,gral marechal=mal docteur=dr
		untere=unt obere=ob grosse=gr kleine=kl strasse=str platz=pl gasse=g sankt=st doktor=dr professor=prof burgermeister=bgm
		via=v viale=vle vicolo=vlo,vic piazza=p,pza,pzza piazzale=ple corso=cso largo=lgo strada=str san=s santa=s,sta santo=s,sto
		calle=c,cl avenida=av,avd,avda plaza=pl,pza,plza paseo=p,po,pso carretera=ctra camino=cno,cmno ronda=rda travesia=trav,trva
		pasaje=pje,psje glorieta=gta urbanizacion=urb`) {
		word, forms, _ := strings.Cut(entry, "=")
		for short := range strings.SplitSeq(forms, ",") {
			table[short] = append(table[short], word)
		}
	}
	return table
}()

var (
	// endings are shortened within a word: Hauptstr.
	endings   = [][2]string{{"str", "strasse"}, {"str", "straat"}, {"pl", "platz"}, {"g", "gasse"}}
	particles = strings.Fields("the de du des d la le les l del los las di da dei degli della delle dello dell")
	// leadingKinds begin the names in which people leave out a first name or a title.
	leadingKinds = strings.Fields("via viale vicolo piazza piazzale corso largo rue avenue boulevard place calle avenida plaza paseo")

	contraction = regexp.MustCompile(`\b([vpcl])\.(le|lo|za|zza|so|go)\b`) // P.zza
	bilingual   = regexp.MustCompile(` [-–] |[/;]`)
	umlauts     = strings.NewReplacer("ae", "a", "oe", "o", "ue", "u") // Muehlweg
)

func uncontracted(text string) string { return contraction.ReplaceAllString(tidy(text), "$1$2") }

func words(text string) []string {
	all := strings.FieldsFunc(uncontracted(text), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	})
	for i, word := range all {
		all[i] = Fold(word)
	}
	return all
}

// meanings are a word and all that it may be short for.
func meanings(word string) []string {
	all := append([]string{word}, abbreviations[word]...)
	for _, ending := range endings {
		if stem, found := strings.CutSuffix(word, ending[0]); found && stem != "" {
			all = append(all, stem+ending[1])
		}
	}
	return all
}

// Street is a street's name, ready to be compared.
type Street struct {
	words []string // without particles
	keys  []string // each way to write it out in full, with no spaces
}

// NewStreet prepares a name.
func NewStreet(name string) Street {
	const mostKeys = 200
	s := Street{keys: []string{""}}
	all := words(name)
	for i, word := range all {
		mayBeHouseLetter := i == 0 && len(word) == 1
		if i < len(all)-1 && !mayBeHouseLetter && slices.Contains(particles, word) {
			continue
		}
		var longer []string
		for _, meaning := range meanings(word) {
			for _, key := range s.keys {
				longer = append(longer, key+umlauts.Replace(meaning))
			}
		}
		s.words, s.keys = append(s.words, word), longer[:min(len(longer), mostKeys)]
	}
	return s
}

// Names prepares a mapped name, and each half of a bilingual one.
func Names(mapped string) []Street {
	names := []Street{NewStreet(mapped)}
	if halves := bilingual.Split(mapped, -1); len(halves) > 1 {
		for _, half := range halves {
			names = append(names, NewStreet(half))
		}
	}
	return names
}

// Fit compares a typed street with the names of a mapped one.
func (s Street) Fit(names []Street) Fit {
	fit := None
	for _, name := range names {
		if slices.ContainsFunc(s.keys, func(key string) bool { return key != "" && slices.Contains(name.keys, key) }) {
			return Direct
		}
		if s.shortens(name) {
			fit = Loose
		}
	}
	return fit
}

// shortens is true of Via Garibaldi and Via G. Garibaldi, for Via Giuseppe
// Garibaldi, and of Alcalá for Calle de Alcalá.
func (s Street) shortens(full Street) bool {
	if len(s.words) == 0 || len(full.words) < 2 || !slices.Contains(leadingKinds, full.words[0]) || s.words[len(s.words)-1] != full.words[len(full.words)-1] {
		return false
	}
	typed := s.words
	if !slices.Contains(meanings(typed[0]), full.words[0]) {
		return slices.Equal(typed, full.words[1:])
	}
	for _, word := range full.words {
		if len(typed) > 0 && (slices.Contains(meanings(typed[0]), word) || len(typed[0]) == 1 && strings.HasPrefix(word, typed[0])) {
			typed = typed[1:]
		}
	}
	return len(typed) == 0
}
