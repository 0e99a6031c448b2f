# A duplicate key in a for expression without grouping is an error.
# expect: plan-error
terraform {
  required_providers {
  }
}

locals {
  people = [
    { name = "api", team = "web", age = 31, tags = ["lead", "oncall"] },
    { name = "build", team = "data", age = 17, tags = ["new"] },
    { name = "cache", team = "web", age = 45, tags = ["oncall"] },
  ]
  key     = "computed"
  nothing = null
}

output "for_expressions" {
  value = {
    filtered  = [for p in local.people : p.name if p.age >= 18]
    indexed   = { for i, p in local.people : p.name => i }
    grouped   = { for p in local.people : p.team => p.name }
    nested    = [for p in local.people : [for t in p.tags : "${p.name}:${t}"]]
    map_order = [for k, v in { b = 1, a = 2, B = 3, "10" = 4, "9" = 5 } : "${k}=${v}"]
    set_order = [for k, v in toset([10, 9, 1.5]) : [k, v]]
    keys      = { (local.key) = 1, key = 2, "${local.key}-too" = 3 }
  }
}

output "splats" {
  value = {
    full         = local.people[*].tags[0]
    legacy       = local.people.*.tags[0]
    single       = local.people[0][*].name
    of_null      = local.nothing[*]
    legacy_index = local.people.1.name
    expanded     = max(local.people[*].age...)
  }
}

output "conditionals" {
  value = {
    unified = true ? 1 : "one"
    lists   = false ? ["a"] : []
    guarded = local.nothing == null ? "none" : local.nothing.name
    chained = length(local.people) > 3 ? "many" : length(local.people) > 1 ? "some" : "few"
  }
}

output "operators" {
  value = {
    precedence   = 2 + 3 * 4 - -1
    division     = 7 / 2
    modulo       = [7 % 3, -7 % 3, 7.5 % 2]
    exact        = [0.1 + 0.2, 0.1 + 0.2 == 0.3, 9007199254740992 + 1]
    product      = 4294967296 * 4294967296
    from_strings = "5" + "6"
    equality     = [1 == "1", 1 == 1.0, [1] == [1], tolist([1]) == [1], {} == {}]
    logic        = !true || true && 1 <= 2
  }
}
