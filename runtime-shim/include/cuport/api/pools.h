// The pools API.
#pragma once
