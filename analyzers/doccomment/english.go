package doccomment

import (
	"regexp"
	"strings"
)

// The word lists tell a sentence that defines a name from one that merely
// starts with a word. A verb that is in none is still known by what follows it.
var (
	// verbs are in their base form. Words whose plural is a common noun, such
	// as "check" and "record", are in nounVerbs.
	verbs = set(`accept acquire adapt add allocate allow append apply assert assign assist attempt begin bind build
		calculate cancel choose clean clear collect combine compare compile compose compress compute concatenate
		configure confirm connect construct consume contain convert create decide declare decode decrement
		decrypt define delete deliver demonstrate denote derive describe deserialize detect determine dictate
		disable discard dispatch drain draw emit enable encapsulate encode encrypt enqueue ensure enumerate
		establish estimate evaluate examine execute expand expire expose extend extract fetch fill find finish
		flush force forget gather generate get give guarantee guard halt handle hold identify implement
		increment indicate inform initialize inject insert inspect install instantiate instruct invoke iterate
		keep know let listen load look maintain make manage mark marshal mean merge mutate normalize notify
		obtain offer open overwrite parse perform persist pick populate prepare prevent print produce protect
		provide prune publish put receive reconcile refer reflect register reject remove rename render replace
		represent reserve reset resolve respond restore retrieve return rotate satisfy save select send
		serialize serve show shut simulate sort specify start stop store strip supply surface take tell track
		transform translate trim try turn undo unlock unmarshal unregister unwrap validate verify wait walk wrap
		write`)

	nounVerbs = set(`call check close control copy count filter format list map read report run set test update`)

	// namingVerbs are those that doc comments use far more than other prose does.
	namingVerbs = set(`constructs contains converts creates defines describes holds implements indicates is means
		represents returns satisfies specifies`)

	// remarkVerbs tell how some other thing behaves more often than what this one is.
	remarkVerbs = set(`assumes behaves considers depends expects has lacks likes needs prefers relies requires seems
		supports treats uses wants`)

	auxiliaries = set(`can can't cannot could did didn't do doesn't don't had have isn't may might must shall should
		shouldn't was were will won't would`)

	// definingComplements make a definition of "Foo is ...".
	definingComplements = set(`how like responsible similar true what when where whether`)

	// hedges make a remark of "Foo is ...".
	hedges = set(`already also always assumed being currently deprecated expected ignored needed never no not now only
		optional required slow still too usually`)

	determiners = set(`a all an any each every its one the whether`)

	prepositions = set(`about after against as at before below between by during for from in inside into of on over
		per since to under unless until upon via with within without`)

	conjunctions = set(`although and because but how if nor once or so than that then though what when where whereas
		which while who why`)

	pronouns = set(`above anything both either everything he here i it neither none nothing other others she some
		someone something such there these they this those we you`)

	adverbs = set(`also just first then only`)

	// collectives show that a comment is about several declarations.
	collectives = set(`below bounds config configuration constants errors fields flags following group info keys limits
		methods names options parameters section settings these values variables`)

	// genericSubjects stand for the declaration, a value of it or its user.
	genericSubjects = set(`argument below caller callback class client code const constant constructor default empty
		enum example false field flag following format func function helper implementation input interface key list map
		method negative nil note null object option otherwise output package parameter result return routine server
		struct structure test true type unset user utility value var variable wrapper zero`)

	// properNouns are names that prose uses and that could pass for identifiers.
	properNouns = set(`aix android apparmor aws azure badgerdb bigquery bigtable boltdb boringssl bsd cassandra ceph
		cephfs chrome clickhouse cloudflare cloudformation cloudwatch cockroachdb containerd coredns coreos darwin
		digitalocean docker dynamodb elasticsearch etag etcd firefox flatbuffers freebsd gcp git github gitlab gitops
		glusterfs go golang google graphql grpc haproxy influxdb innodb ios ipsec iscsi java javascript k8s kafka kubelet
		kubernetes leveldb linux macos mariadb messagepack minio mongodb mtls mysql netbsd nodejs nosql nvme oauth oauth2
		openapi openbsd openid openmetrics opensearch openshift openssh openssl openstack opentelemetry opentracing oracle
		postgres postgresql powershell prometheus promql protobuf python qos rabbitmq redis rocksdb selinux solaris sqlite
		tidb tikv typescript unix vmware vsphere webassembly webrtc websocket windows wireguard zookeeper`)
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

func isFunctionWord(word string) bool {
	word = strings.ToLower(word)
	return determiners[word] || prepositions[word] || conjunctions[word] || pronouns[word]
}

// product matches the usual names of databases, queues and file systems.
var product = regexp.MustCompile(`^([A-Z][a-z]{4,})(DB|SQL|MQ|FS)$`)

func isProperNoun(word string) bool {
	if properNouns[strings.ToLower(word)] {
		return true
	}
	match := product.FindStringSubmatch(word)
	return match != nil && !isBaseVerb(strings.ToLower(match[1])) && !genericSubjects[strings.ToLower(match[1])]
}

func isAdverb(word string) bool {
	return adverbs[word] || len(word) > len("reply") && strings.HasSuffix(word, "ly") && word == strings.ToLower(word)
}

// isOrdinary reports whether a word opens sentences more often than it names things.
func isOrdinary(word string) bool {
	if isProperNoun(word) {
		return true
	}
	word = strings.ToLower(word)
	isParticiple := strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ed")
	return genericSubjects[word] || isKnownVerb(word) || isAdverb(word) || isParticiple
}

func isBaseVerb(word string) bool { return verbs[word] || nounVerbs[word] }

// isThirdPerson reports whether a word has the form of "returns", as plurals do too.
func isThirdPerson(word string) bool {
	for _, ending := range []string{"ss", "us", "is", "'s"} {
		if strings.HasSuffix(word, ending) {
			return false
		}
	}
	return len(word) > len("dns") && strings.HasSuffix(word, "s") && !isFunctionWord(word)
}

// isKnownVerb reports whether a word is the third person of one of verbs.
func isKnownVerb(word string) bool {
	base, ok := strings.CutSuffix(word, "s")
	return ok && (verbs[base] || verbs[strings.TrimSuffix(base, "e")] || verbs[strings.TrimSuffix(base, "ie")+"y"])
}
