package chat

// A Command is an entry in a platform's command menu.
type Command struct {
	Name string
	// LocalName is what menus in other languages call it, where a platform allows that.
	LocalName   Localized
	Description Localized
	// Aliases are what else it may be typed as.
	Aliases []string
	// Options start with those that are [Option.Essential].
	Options []Option
	// Audience is whom the answer is for, so that a platform
	// may hide the command itself from the channel.
	Audience Audience
	// Minor keeps it out of the menu, where a command works without being there.
	Minor bool
	// OnMember, if set, names an entry in the menu that opens on a member. It
	// arrives as this command, with that member as [Request.Mentioned].
	OnMember Localized
	// OnMessage, if set, names an entry in the menu that opens on a message. It arrives
	// as this command, with [Request.OnMessage] set and any picture as [Request.Picture].
	OnMessage Localized
}

// A Describer is a [Handler] with words for the bot's own profile.
type Describer interface {
	// Describe returns at most 120 characters, and at most 512.
	Describe() (short, long Localized)
}

// An Option is a named argument of a command.
type Option struct {
	Name        string
	LocalName   Localized
	Description Localized
	Type        OptionType
	// Values, if any, are the only ones allowed for a TextOption.
	Values []Value
	// Min and Max bound a NumberOption.
	Min, Max int
	// Completes is set when [Handler.Complete] has suggestions for it.
	Completes bool
	// Essential has a platform with named options ask for this one at once, and
	// insist on it. Discord's app drops whatever is typed after a command until
	// an option is open. Elsewhere the command can still come bare.
	Essential bool
}

// OptionType says how an option is entered and where a request carries it.
type OptionType uint8

// The types of option. The first three arrive in [Request.Options] as text,
// a switch as "true" or "false".
const (
	TextOption OptionType = iota
	NumberOption
	SwitchOption
	// MemberOption arrives as [Request.Mentioned].
	MemberOption
	// FileOption arrives as [Request.Attachment].
	FileOption
)

// A Value is one of an option's fixed values.
type Value struct {
	Value string
	Label Localized
}

// A Choice is a suggestion for the option being typed.
type Choice struct {
	Label string
	Value string
}
