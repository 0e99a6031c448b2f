# Removed modules are destroyed through the providers that made them.
provider "fixture" {
  region = "default"
}

provider "fixture" {
  alias  = "east"
  region = "east"
}

resource "fixture_thing" "first" {
  name  = "first"
  value = "two"
}
