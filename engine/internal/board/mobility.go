package board

// Slides counts the empty points that a chariot or cannon on sq can reach
// along its rank and along its file.
func (b *Board) Slides(sq Square) (across, along int) {
	rank, file := b.rankView(sq), b.fileView(sq)
	return int(rank.down.free + rank.up.free), int(file.down.free + file.up.free)
}

// Jumps counts the moves of a side's horse on sq, pins aside.
func (b *Board) Jumps(sq Square, side Side) (jumps int) {
	for _, step := range horseSteps[sq].all() {
		jumps += vacant(b.pieces[step.via] | b.pieces[step.to]&side.bit())
	}
	return jumps
}
