# libcrypto gives only its headers here, and is loaded on first use.
proofgate_module(base PACKAGES fmt nlohmann_json libcrypto libsodium libutf8proc re2 yaml-0.1)
target_compile_definitions(base PUBLIC PROOFGATE_VERSION="${PROJECT_VERSION}")
