package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"xiangqibot/bot/internal/scan/crop"
)

// What stands for each engine.Kind. A sign that is given twice is drawn twice as often.
var (
	characters = [crop.Kinds]string{"帥帥將將帅帅将", "仕士", "相象", "馬馬傌马马", "車車俥车车", "炮炮炮砲砲包", "兵卒"}
	letters    = [crop.Kinds]string{"KG", "A", "EB", "HN", "R", "C", "PS"}
	symbols    = [crop.Kinds]string{"♔♚👑", "♕♛🛡⛨", "♗♝🐘", "♘♞🐴🐎", "♖♜☸", "💣", "♙♟"}
)

const (
	// The generals of janggi, and pieces of shogi.
	foreignCharacters = "楚漢楚漢汉王金"
	// What else is written on and around a board.
	writing = "楚河漢界汉一二三四五六七八九123456789abcdefghi进退平红黑方开始中国"
	// Icons that stand for no kind in particular.
	oddSymbols = "☀☁☂☃★☎☘☠☢☤☮☯♠♣♥♦♨♫⚒⚓⚔⚖⚗⚘⚛⚜✈✉✿❀❄❖❦🌲🌵🍄🍎🎓🎩🏆🏺🐉🐓🐢🐟🔔🔑🔥👒👘👹👺🗿"
)

// The fonts, by Debian's paths. Those in the styles that pieces usually have are listed twice.
var (
	chineseFonts = []string{
		"truetype/arphic-bkai00mp/bkai00mp.ttf", "truetype/arphic-bkai00mp/bkai00mp.ttf",
		"truetype/arphic-gkai00mp/gkai00mp.ttf", "truetype/arphic-bsmi00lp/bsmi00lp.ttf",
		"truetype/cns11643/TW-Kai-98_1.ttf", "truetype/cns11643/TW-Kai-98_1.ttf",
		"truetype/cwtex/cwkai.ttf", "truetype/cwtex/cwkai.ttf", "truetype/cwtex/cwfs.ttf", "truetype/cwtex/cwheib.ttf", "truetype/cwtex/cwyen.ttf",
		"truetype/lxgw-wenkai/LXGWWenKai-Bold.ttf", "truetype/lxgw-wenkai/LXGWWenKai-Light.ttf",
		"opentype/noto/NotoSansCJK-Regular.ttc", "opentype/noto/NotoSansCJK-Bold.ttc",
		"opentype/noto/NotoSerifCJK-Regular.ttc", "opentype/noto/NotoSerifCJK-Bold.ttc",
		"truetype/kouzan-mouhitsu/kouzan-mouhitsu.ttf", "truetype/kouzan-mouhitsu/kouzan-mouhitsu-gyosho.ttf",
		"truetype/aoyagi-kouzan-t/AoyagiKouzanT.ttf", "truetype/unfonts-core/UnGungseo.ttf",
		"truetype/yusei-magic/YuseiMagic-Regular.ttf", "truetype/reggae/ReggaeOne-Regular.ttf",
	}
	westernFonts = []string{
		"truetype/dejavu/DejaVuSans.ttf", "truetype/dejavu/DejaVuSerif-Bold.ttf", "truetype/freefont/FreeSerif.ttf", "truetype/freefont/FreeSansBold.ttf",
		"truetype/ancient-scripts/Symbola_hint.ttf", "truetype/noto/NotoSansSymbols2-Regular.ttf",
	}
)

// glyphs is all that can be drawn on a piece or beside one.
type glyphs struct {
	characters, clerical, letters, symbols, icons [crop.Kinds][]*glyph
	foreign, writing, odd                         []*glyph
}

func loadGlyphs(folder string) (*glyphs, error) {
	all := &glyphs{}
	for i, path := range append(chineseFonts, westernFonts...) {
		f, err := loadFont(filepath.Join(folder, path))
		if err != nil {
			return nil, fmt.Errorf("%s: %w (docs/pictures.md lists the fonts to install)", path, err)
		}
		if i < len(chineseFonts) {
			for kind := range crop.Kinds {
				all.characters[kind] = append(all.characters[kind], f.glyphs(characters[kind], false)...)
			}
			all.foreign = append(all.foreign, f.glyphs(foreignCharacters, false)...)
			if i%4 == 0 {
				all.writing = append(all.writing, f.glyphs(writing, false)...)
			}
			continue
		}
		for kind := range crop.Kinds {
			all.letters[kind] = append(all.letters[kind], f.glyphs(letters[kind], false)...)
			all.symbols[kind] = append(all.symbols[kind], f.glyphs(symbols[kind], true)...)
		}
		all.odd = append(all.odd, f.glyphs(oddSymbols, true)...)
	}
	return all, all.addFigures(30)
}

type font struct{ *sfnt.Font }

func loadFont(path string) (font, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return font{}, err
	}
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return font{}, err
	}
	first, err := collection.Font(0)
	return font{first}, err
}

// glyphs returns those signs of a text that the font has.
func (f font) glyphs(text string, icons bool) (found []*glyph) {
	for _, sign := range text {
		index, err := f.GlyphIndex(nil, sign)
		if index == 0 || err != nil {
			continue
		}
		outline, err := f.LoadGlyph(nil, index, fixed.I(1000), nil)
		if err != nil {
			continue
		}
		if g := newGlyph(func(dc *gg.Context, _ float64) { fillOutline(dc, outline) }); g != nil {
			g.icon = icons
			found = append(found, g)
		}
	}
	return found
}

func fillOutline(dc *gg.Context, outline sfnt.Segments) {
	for _, s := range outline {
		var x, y [3]float64
		for i, p := range s.Args {
			x[i], y[i] = float64(p.X)/640, 85+float64(p.Y)/640
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			dc.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			dc.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			dc.QuadraticTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			dc.CubicTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	dc.Fill()
}
